#!/usr/bin/env bash
# Installs the command line from its packages and from a git URL, outside the checkout, and runs it.
# Usage, from the checkout: scripts/check-install.sh FOLDER_FOR_SCRATCH_FILES
set -euo pipefail

checkout=$PWD
# The same path each time, so that Cargo keeps one clone and not one for each run.
scratch="$1/install-$(cksum <<<"$checkout" | cut -d ' ' -f 1)"
rm -rf "$scratch"
mkdir -p "$scratch"
trap 'rm -rf "$scratch"' EXIT

# Both installs reuse the dependencies that the tests compiled, and leave the tests' binary alone.
export CARGO_BUILD_BUILD_DIR="$checkout/target" CARGO_TARGET_DIR="$scratch/target"
export CARGO_INCREMENTAL=0

libraries=()
unoptimised=(--config profile.dev.package.evenhand.opt-level=0)
for folder in crates/*; do
  library="evenhand-${folder#crates/}"
  libraries+=("$library")
  unoptimised+=(--config "profile.dev.package.$library.opt-level=0")
done

install_and_audit() {
  local root="$scratch/from-$1"
  (cd "$scratch" &&
    cargo install --quiet --debug --locked --root "$root" "${unoptimised[@]}" "${@:2}")
  "$root/bin/evenhand" audit samples/compas.csv --protected race --format json >"$root/report.json"
  node -e 'assert.equal(require(process.argv[1]).data.rows, 7214)' "$root/report.json"
  echo "Installed from $1, and audited a file."
}

unpack() {
  mkdir "$scratch/$1"
  # Without -m the files keep the package's fixed date, and Cargo takes an old build for current.
  tar -xmzf "$CARGO_TARGET_DIR/package/$1"-[0-9]*.crate -C "$scratch/$1" --strip-components 1
  for licence in LICENSE-*; do cmp "$licence" "$scratch/$1/$licence"; done
}

cargo package --quiet --workspace --locked --no-verify --allow-dirty
unpack evenhand
# The unpacked libraries stand in for the published ones.
patches=()
for library in "${libraries[@]}"; do
  unpack "$library"
  patches+=(--config "patch.crates-io.$library.path='$scratch/$library'")
done
cargo update --quiet --manifest-path "$scratch/evenhand/Cargo.toml" "${patches[@]}" --workspace
install_and_audit packages --path "$scratch/evenhand" "${patches[@]}"

# A snapshot, so that the check sees uncommitted changes too.
git init --quiet --bare "$scratch/repository"
snapshot=(git --git-dir "$scratch/repository" --work-tree "$checkout")
"${snapshot[@]}" add --all
"${snapshot[@]}" -c user.name=check -c user.email=check@example.invalid -c commit.gpgsign=false \
  commit --quiet --message Snapshot
install_and_audit git --git "file://$scratch/repository" evenhand
