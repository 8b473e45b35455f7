# Installs Wine, with the Windows builds of Python and of the Pulumi CLI, and defines `on_windows`.
# Source it after tools.sh:  . .ci/tools.sh && . .ci/windows.sh && on_windows python -m pytest ...
# It needs Debian's apt-get.

_windows=$_cache/windows
_windows_python=3.11 # From 3.12 on, `platform` asks WMI, which crashes on Wine 8.
export WINEPREFIX=$_windows/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml="

_wine() {
    command -v wine x86_64-w64-mingw32-gcc | grep -c . | grep -qx 2 && return
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    ((EUID)) && apt=(sudo "${apt[@]}")
    "${apt[@]}" update &&
        "${apt[@]}" install --yes --no-install-recommends wine wine64 gcc-mingw-w64-x86-64-win32
}

# Go and Rust programs need one function that Wine 8 lacks.
_wine_prefix() {
    rm -rf "$WINEPREFIX" && mkdir -p "$_windows" &&
        _apart wineboot --init && _apart winecfg -v win10 &&
        x86_64-w64-mingw32-gcc -shared -x c - -ladvapi32 \
            -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" <<'END'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return SystemFunction036(data, (ULONG)size);
}
END
}

_windows_engine() {
    local pulumi=github.com/pulumi/pulumi version
    version=$(go -C tests/engine/go list -m -f '{{.Version}}' $pulumi/pkg/v3) &&
        GOOS=windows go -C tests/engine/go build -o "$_windows/bin/" \
            -ldflags "-s -w -X $pulumi/sdk/v3/go/common/version.Version=${version#v}" \
            $pulumi/pkg/v3/cmd/pulumi ./echo-provider
}

_windows_interpreter() {
    rm -rf "$_windows/python" &&
        micromamba create --yes --quiet --prefix "$_windows/python" --platform win-64 \
            --override-channels --channel conda-forge "python=$_windows_python" &&
        _install_in venv --target "$_windows/python/Lib/site-packages" --only-binary :all: \
            --python-platform windows --python-version $_windows_python \
            --requirements pyproject.toml --extra test pip hatchling editables pulumi==3.272.0
}

# pip writes the .exe files of our commands.
_use_this_checkout_on_windows() {
    on_windows python -m pip install --quiet --no-index --no-deps --no-build-isolation --editable .
}

# _apart COMMAND...: in a network of its own, where it may, and until Wine's server has ended.
_apart() {
    local alone=(unshare --net sh -c 'ip link set lo up && exec "$@"' -)
    "${alone[@]}" true 2>/dev/null || alone=()
    "${alone[@]}" sh -c '"$@"; code=$?; wineserver --wait; exit $code' - "$@" </dev/null 2>&1 | cat
    return "${PIPESTATUS[0]}"
}

# At a random address, a new process's heap may cover a page that Wine needs, and it fails to start.
on_windows() {
    local folder path=
    for folder in python python/Library/bin python/Scripts bin; do
        path+="Z:$_windows/$folder;"
    done
    WINEPATH=${path//\//\\} LC_ALL=C.UTF-8 _apart setarch --addr-no-randomize wine "$@"
}

_wine &&
    _cached _wine_prefix <(wine --version) &&
    _cached _windows_engine tests/engine/go/go.{mod,sum} tests/engine/go/*/*.* &&
    _cached _windows_interpreter pyproject.toml <(echo $_windows_python) &&
    _use_this_checkout_on_windows
