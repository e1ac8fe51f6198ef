// Commands of the usual kinds, for the build steps that save bytecode. They are read, never run.

/** `@{` stands for `${`, which a template cannot hold. */
export const POSIX =
  String.raw`set -euo pipefail; export CI=1; cd "$(git rev-parse --show-toplevel)" && npm ci 2>&1 | tail -n 5
npx --version; npx tsc -p . || pnpm run build; pip install -e ".[dev]"; uv run pytest -x tests/*.py; go test ./...
names=(a b); for name in "@{names[@]}" {1..3}; do echo "@{name%.*} @{#name} @{HOME:-~} $((1 + $?))" >> log; done
note() { local text=$1; printf '%s\n' "$text"; }; [[ -f a && $b == *c ]] && note a; (source .env; bash run.sh)
while read -r line; do case $line in a) sed -i 's/a/b/' "$line" ;; *) break ;; esac; done < <(grep -r a . | sort)
if [ -d a ]; then find . -name '*.ts' -exec wc -l {} + | xargs -I{} cp {} a; else sudo rm -r a; fi
curl -s -H "A: $B" -d '{}' https://example.net/a | jq -r .a | base64 -d | awk '{print $1}' | tee out | cut -f1
mkdir -p a; ./run.sh $(grep -l 'a' "$b") "$(( $(date +%s) - 1 ))" && eval "$(direnv export bash)"; echo a >> ~/.zshrc
powershell -NoProfile -Command ". 'a.ps1'; Write-Output ('a' + (Get-Date))"; cmd /c del a
git commit -m "$(cat <<'EOF'
Add a note
EOF
)"; gh api user; aws s3 ls; docker run --rm -v "$PWD:/a" alpine true; ssh host ls; timeout 5 make; claude -p a
python3 - <<EOF
import json, os, subprocess, sys
from pathlib import Path
def read(path, limit=2):
    with open(path) as file:
        return [row["a"] for row in json.load(file) if row.get("b")][:limit]
for key, value in {"a": (1, 2)}.items():
    print(f"{key}: {value}" + os.environ.get("A", "").strip(), Path("a").read_text().replace("a", "b"))
subprocess.run(["ls", *read(sys.argv[1])], check=True)
EOF
node -e 'const { a = 1 } = require("./a.json"); [a].map((b) => { if (/c/.test(b)) console.log(JSON.stringify({ b })); })'
`.replaceAll("@{", "${");

export const POWERSHELL = `$files = Get-ChildItem -Path "$env:TEMP" | Where-Object { $_.Length -gt 0 }
if (Test-Path a) { & ./run.ps1 -Name (Join-Path a 'b') } else { Write-Output ('a' + [IO.Path]::GetTempPath()) }`;
