#!/usr/bin/env bash
# Fails if the page's build would compile a heavy library that only the engine uses.
set -euo pipefail

engine_only='argmin|arrow-array|calamine|cfb|chardetng|maud|microlp|nalgebra|parquet|pest|quick-xml|rust_xlsxwriter|zip'
compiled=$(cargo tree --locked --package evenhand --no-default-features --features page \
  --target wasm32-unknown-unknown --edges normal --prefix none)
if grep -E "^($engine_only) " <<<"$compiled"; then
  echo "The page depends on these. Put them behind the feature \"engine\"." >&2
  exit 1
fi
