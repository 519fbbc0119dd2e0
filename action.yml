name: amk notes check
description: Fails when a note in .agent/notes is stale, malformed, unsafe or at odds with another.
branding:
  icon: anchor
  color: blue

inputs:
  since:
    description: The commit that the change starts from. It is fetched if the clone lacks it.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  root:
    description: The project's folder, within the workspace.
    default: .
  amk:
    description: The path of an installed amk, such as node_modules/.bin/amk. Without it, the action builds its own.
    default: ""

runs:
  using: composite
  steps:
    - shell: bash
      env:
        AMK: ${{ inputs.amk }}
        ROOT: ${{ inputs.root }}
        SINCE: ${{ inputs.since }}
      run: |
        amk=(node "$GITHUB_ACTION_PATH/scripts/start.mjs")
        if [[ -n "$AMK" ]]; then amk=("$AMK"); fi

        options=(--root "$ROOT" --format github)
        if [[ -n "$SINCE" ]]; then
          options+=(--since "$SINCE")
          # If the fetch fails too, the gate fails and says why.
          git -C "$ROOT" cat-file -e --end-of-options "$SINCE^{commit}" 2>/dev/null ||
            git -C "$ROOT" fetch --quiet --no-tags --depth=1 --end-of-options origin "$SINCE" || true
        fi

        status=0
        report=$("${amk[@]}" notes check "${options[@]}") || status=$?
        printf '%s\n' "$report"
        {
          printf '### amk notes check\n\n'
          printf '%s\n' "$report" | sed -e '/^::/d' -e 's/^/    /'
        } >>"$GITHUB_STEP_SUMMARY"
        exit "$status"
