#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail

if ! command -v g++ || ! command -v make; then
    apt-get update
    apt-get install -y g++ make
fi
id student || useradd --system --no-create-home student
# A zip archive does not keep the executable bit.
chmod +x "$(dirname "$0")/conway"
