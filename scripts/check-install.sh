#!/usr/bin/env bash
# Installs the command line from its package and from a git URL, outside the checkout, and runs it.
# Usage, from the checkout: scripts/check-install.sh FOLDER_FOR_SCRATCH_FILES
set -euo pipefail

checkout=$PWD
# The same path each time, so that Cargo keeps one clone and not one for each run.
scratch="$1/install-$(cksum <<<"$checkout" | cut -d ' ' -f 1)"
rm -rf "$scratch"
mkdir -p "$scratch/package"
trap 'rm -rf "$scratch"' EXIT

# Unoptimised, with the dependencies compiled once for both installs.
export CARGO_TARGET_DIR="$checkout/target/install-check"
export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_BUILD_OVERRIDE_OPT_LEVEL=0

install_and_audit() {
  local root="$scratch/from-$1"
  (cd "$scratch" && cargo install --quiet --debug --locked --root "$root" "${@:2}")
  "$root/bin/evenhand" audit samples/compas.csv --protected race --format json >"$root/report.json"
  node -e 'assert.equal(require(process.argv[1]).data.rows, 7214)' "$root/report.json"
  echo "Installed from $1, and audited a file."
}

rm -f "$CARGO_TARGET_DIR"/package/*.crate
cargo package --quiet --locked --no-verify --allow-dirty
# Without -m the files keep the package's fixed date, and Cargo takes an old build for current.
tar -xmzf "$CARGO_TARGET_DIR"/package/evenhand-*.crate -C "$scratch/package" --strip-components 1
install_and_audit package --path "$scratch/package"

# A snapshot, so that the check sees uncommitted changes too.
git init --quiet --bare "$scratch/repository"
snapshot=(git --git-dir "$scratch/repository" --work-tree "$checkout")
"${snapshot[@]}" add --all
"${snapshot[@]}" -c user.name=check -c user.email=check@example.invalid -c commit.gpgsign=false \
  commit --quiet --message Snapshot
install_and_audit git --git "file://$scratch/repository" evenhand
