# pre-commit's list of files leaves out deletions, and a deletion can break a link in any note.
# So each hook always runs, and asks git itself.
- id: brainlint
  name: brainlint
  description: Refuse a commit that brings a new error into an agent's memory.
  entry: brainlint --staged
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0

- id: brainlint-index
  name: brainlint index
  description: Refresh and stage the generated files that git tracks. List it before brainlint.
  entry: brainlint index --staged --existing
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0

- id: brainlint-all
  name: brainlint (all notes)
  description: Check every note, for `pre-commit run --all-files`, where nothing is staged.
  entry: brainlint .
  language: node
  pass_filenames: false
  always_run: true
