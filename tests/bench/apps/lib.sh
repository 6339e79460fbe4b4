# shellcheck shell=sh
# Sourced by each served app. The stand-in phone runs such a script in an empty folder, with a free port as $1.
# Every app here is static files, so only the browser runs its code, and that can reach no other server.
# shellcheck disable=SC1091
. "$PHONE/serve.sh"
mkdir www

# files_of NAME VERSION: fetches the package once from npm, without what it depends on, and prints its folder.
files_of() {
    folder=${TMPDIR:-/tmp}/spoor-bench-apps/$1-$2
    if [ ! -d "$folder/package" ]; then
        archive=$(npm pack --loglevel error "$1@$2")
        tar -xzf "$archive"
        mkdir -p "$folder"
        mv package "$folder"
    fi
    echo "$folder/package"
}

# page: writes the app's page, with the body on standard input.
page() {
    echo '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><body>' >www/index.html
    cat >>www/index.html
}
