# shellcheck shell=bash disable=SC2034
# What `play` and `test` share: installing whatever is missing. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH=$PATH:$root/.tools/bin
sound_packages=(espeak-ng libatomic1 libportaudio2)

# Asks before anything uses sudo. Root has no need of it, and CI has nobody to ask.
may_install() {
  if [ "$(id -u)" = 0 ] || [ "${CI:-}" = true ]; then return; fi
  printf 'Install %s with sudo? [y/N] ' "$*" >&2
  read -r answer && [[ $answer == [yY]* ]]
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Those of these Debian packages that are missing. Nothing is ever removed to make room.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local package missing=()
  command -v uv >/dev/null || python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  [ ${#missing[@]} != 0 ] || return 0
  if may_install "${missing[@]}"; then
    as_root apt-get update -qq >&2 || true # one broken source need not stop the rest
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-remove --no-install-recommends \
      "${missing[@]}" >&2 </dev/null && return
  fi
  echo "Still missing: sudo apt install ${missing[*]}" >&2
  return 1
}

# Into the checkout, if the machine has none. It then finds or fetches a Python that is new enough.
install_uv() {
  if ! command -v uv >/dev/null; then
    python3 -m venv "$root/.tools" >&2
    "$root/.tools/bin/pip" install --quiet uv >&2
  fi
}
