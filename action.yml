name: brainlint
description: Check the Markdown vaults that AI coding agents use as memory.
branding:
  icon: check-square
  color: purple

inputs:
  path:
    description: The project or vault to check.
    default: .
  since:
    description: >-
      Report only what is new since this revision. On a pull request the default is its base, which needs
      `fetch-depth: 0` on the checkout. An empty value reports everything.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) }}
  sarif-file:
    description: Also write the findings as SARIF to this file, for code scanning.
    default: ""
  args:
    description: More flags, separated by spaces, such as `--max-warnings 0`.
    default: ""

runs:
  using: composite
  steps:
    - name: Build brainlint
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm ci --ignore-scripts --include=dev --no-audit --no-fund
        npm run --silent build
    - name: Check the notes
      shell: bash
      # Inputs reach the script as variables, so that none can become shell code.
      env:
        LAUNCHER: ${{ github.action_path }}/bin/brainlint.js
        TARGET: ${{ inputs.path }}
        SINCE: ${{ inputs.since }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        ARGS: ${{ inputs.args }}
      run: |
        read -ra words <<< "${ARGS//$'\n'/ } --"
        if [ -n "$SINCE" ]; then words=("--since=$SINCE" "${words[@]}"); fi
        if [ -n "$SARIF_FILE" ]; then
          node "$LAUNCHER" check --format sarif "${words[@]}" "$TARGET" > "$SARIF_FILE" || [ $? = 1 ]
        fi
        node "$LAUNCHER" check --format github "${words[@]}" "$TARGET"
