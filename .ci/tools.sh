# Installs everything that the full test suite needs into a cache outside the checkout, and puts it
# on PATH. Source it from bash at the top of the checkout:  . .ci/tools.sh
# It needs python3, go and micromamba. A part is made again only when what pins it has changed.

_cache=${XDG_CACHE_HOME:-$HOME/.cache}/pulumi-like
_conda_packages=(opentofu=1.11.5 terraform=0.12.31 terraform-provider-local=2.9.0)
_aws_provider_version=6.46.0 # the one that pulumi_like/_tables/aws.tsv.gz was measured with
_oldest_python=3.10
_newest_python=3.15

# _cached FUNCTION FILE...: calls the function unless it last succeeded with the same files.
_cached() {
    local step=$1 stamp=$_cache/stamps/$1 key
    shift
    key=$({ declare -f "$step"; cat "$@"; } | cksum)
    [[ -f $stamp && $(<"$stamp") == "$key" ]] && return
    echo "Installing ${step#_} into $_cache"
    mkdir -p "$_cache/stamps" "$_cache/bin" && rm -f "$stamp" && "$step" && echo "$key" >"$stamp"
}

_engine() {
    local pulumi=github.com/pulumi/pulumi version
    version=$(go -C tests/engine/go list -m -f '{{.Version}}' $pulumi/pkg/v3) &&
        go -C tests/engine/go build -o "$_cache/bin/" \
            -ldflags "-s -w -X $pulumi/sdk/v3/go/common/version.Version=${version#v}" tool
}

_test_plugins() {
    go -C tests/engine/go build -o "$_cache/bin/" -ldflags "-s -w" ./...
}

_bridge() {
    local package=github.com/pulumi/pulumi-terraform-bridge/v3/dynamic
    go -C tests/engine/go-bridge build -o "$_cache/bin/terraform-bridge" \
        -ldflags "-s -w -X $package/version.version=v0.14.0" $package
}

_yaml_host() {
    go -C tests/engine/go-yaml build -o "$_cache/bin/" -ldflags "-s -w" tool
}

_opentofu() {
    rm -rf "$_cache/conda" &&
        micromamba create --yes --quiet --prefix "$_cache/conda" \
            --override-channels --channel conda-forge "${_conda_packages[@]}" &&
        ln -sf "$_cache/conda/bin/tofu" "$_cache/bin/" &&
        ln -sf "$_cache/conda/bin/terraform" "$_cache/bin/terraform-0.12" &&
        ln -sf "$_cache"/conda/plugins/*/hashicorp/local/*/*/terraform-provider-local_* \
            "$_cache/bin/terraform-provider-local"
}

# It takes 1.3 GB, and so is not installed again with OpenTofu.
_aws_provider() {
    rm -rf "$_cache/aws" &&
        micromamba create --yes --quiet --prefix "$_cache/aws" --no-deps \
            --override-channels --channel conda-forge \
            "terraform-provider-aws=$_aws_provider_version" &&
        ln -sf "$_cache"/aws/plugins/*/hashicorp/aws/*/*/terraform-provider-aws_* \
            "$_cache/bin/terraform-provider-aws"
}

_python_packages() {
    python3 -m venv --clear "$_cache/venv" &&
        "$_cache/venv/bin/pip" install --quiet uv &&
        "$_cache/venv/bin/uv" pip install --quiet --python "$_cache/venv" --editable ".[dev]"
}

# Poetry gets an environment of its own, so that its many pins do not constrain ours.
_poetry() {
    "$_cache/venv/bin/uv" venv --quiet --clear --python python3 "$_cache/poetry" &&
        "$_cache/venv/bin/uv" pip install --quiet --python "$_cache/poetry" poetry==2.5.3 &&
        ln -sf "$_cache/poetry/bin/poetry" "$_cache/bin/"
}

_interpreters() {
    local version
    for version in $_oldest_python $_newest_python; do
        rm -rf "$_cache/python-$version" &&
            micromamba create --yes --quiet --prefix "$_cache/python-$version" \
                --override-channels --channel conda-forge "python=$version" || return
    done
}

# _install_in ENVIRONMENT ARGUMENT...
_install_in() {
    "$_cache/venv/bin/uv" pip install --quiet --python "$_cache/$1" "${@:2}"
}

# _new_environment ENVIRONMENT VERSION
_new_environment() {
    "$_cache/venv/bin/uv" venv --quiet --clear --python "$_cache/python-$2/bin/python" "$_cache/$1"
}

_other_environments() {
    _new_environment oldest $_oldest_python && _install_in oldest --editable ".[dev]" &&
        _new_environment newest $_newest_python && _install_in newest --editable ".[dev]" &&
        _new_environment lowest $_oldest_python &&
        _install_in lowest --resolution lowest-direct --editable ".[terraform]" &&
        # The test tools have no lower bounds of their own, and leave what is there as it is.
        _install_in lowest --editable ".[test]"
}

# It pins an older protobuf than the official SDK takes, yet runs on the newer one.
_add_pulumi_policy() {
    local environment
    for environment in venv oldest newest; do
        _install_in $environment --no-deps pulumi-policy==1.21.0 || return
    done
}

# The environments may last have served another checkout.
_use_this_checkout() {
    local environment
    for environment in venv oldest newest lowest; do
        _install_in $environment --no-deps --reinstall-package pulumi-like --editable . || return
    done
}

_cached _engine tests/engine/go/go.{mod,sum} &&
    _cached _test_plugins tests/engine/go/go.{mod,sum} tests/engine/go/*/*.* &&
    _cached _bridge tests/engine/go-bridge/go.{mod,sum} &&
    _cached _yaml_host tests/engine/go-yaml/go.{mod,sum} &&
    _cached _opentofu <(echo "${_conda_packages[@]}") &&
    _cached _aws_provider <(echo $_aws_provider_version) &&
    _cached _python_packages pyproject.toml <(python3 --version) &&
    _cached _poetry <(python3 --version) &&
    _cached _interpreters <(echo $_oldest_python $_newest_python) &&
    _cached _other_environments pyproject.toml <(echo $_oldest_python $_newest_python) &&
    _add_pulumi_policy &&
    _use_this_checkout &&
    export PATH=$_cache/venv/bin:$_cache/bin:$PATH
