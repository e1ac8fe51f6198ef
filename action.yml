name: agent-checkup
description: Checks the coding-agent configuration in a repository, writes a job summary and a SARIF file.
branding:
  icon: shield
  color: green

inputs:
  project:
    description: The folder to check, relative to the workspace.
    default: .
  fail-on:
    description: The mildest severity that fails the job (critical, high, medium, low or info), or "never".
    default: high
  profile:
    description: Which severities the report calls warn and block (default, strict or lenient).
    default: default
  config:
    description: A team's file of accepted findings. With a base, that commit's copy is the one that counts.
    default: ""
  base:
    description: What to compare with, so that only what a change adds counts. "auto" is a pull request's base, "none" checks everything, or name a branch, tag or commit.
    default: auto
  reviewed:
    description: Whether the change has been reviewed, as a label may say. Its requests for review then pass, and its own acceptances count.
    default: "false"
  sarif-file:
    description: Where to write the SARIF file. By default in the runner's temporary folder.
    default: ""

outputs:
  score:
    description: From 0 to 100; empty if there is nothing to score.
    value: ${{ steps.check.outputs.score }}
  action:
    description: allow, warn or block; empty if there is nothing to score.
    value: ${{ steps.check.outputs.action }}
  partial:
    description: Whether something could not be read.
    value: ${{ steps.check.outputs.partial }}
  sarif-file:
    description: The path of the SARIF file.
    value: ${{ steps.check.outputs.sarif-file }}

runs:
  using: composite
  steps:
    # In the Action's own folder, so that the checked repository's .npmrc has no say.
    - name: Build agent-checkup
      shell: bash
      working-directory: ${{ github.action_path }}
      run: node scripts/ready.mjs

    - name: Check the project
      id: check
      shell: bash
      env:
        PROJECT: ${{ inputs.project }}
        FAIL_ON: ${{ inputs.fail-on }}
        PROFILE: ${{ inputs.profile }}
        CONFIG: ${{ inputs.config }}
        BASE: ${{ inputs.base }}
        REVIEWED: ${{ inputs.reviewed }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.mjs"
