# Shared by `run` and `test`: a virtual environment that is installed again when its sources change.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)

find_python() {
    for python in "${PYTHON:-python3}" python3.15 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            return
        fi
    done
    echo "Tichu needs Python 3.11 or later. Install it, or name it in \$PYTHON." >&2
    exit 1
}

# prepare DIRECTORY "WATCHED PATHS" PIP_ARGUMENT...
prepare() {
    venv=$root/$1
    watched=$2
    shift 2
    stamp=$venv/installed
    # shellcheck disable=SC2086
    if [ -e "$stamp" ] && [ -z "$(cd "$root" && find $watched -type f ! -name '*.pyc' -newer "$stamp")" ]; then
        return
    fi
    echo "Installing into $venv. This can take a few minutes, once." >&2
    if [ ! -x "$venv/bin/pip" ]; then
        find_python
        "$python" -m venv "$venv" >&2
    fi
    if (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check "$@" >&2); then
        touch "$stamp"
    elif [ -e "$stamp" ]; then
        echo "That failed, perhaps for want of a network. Going on with what was installed before." >&2
    else
        exit 1
    fi
}
