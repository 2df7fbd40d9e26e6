name: Install
description: Python, uv, and the game with its pinned dependencies.
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: "3.11"
    - shell: bash
      run: |
        python -m pip install uv
        uv venv --python python
        uv pip install --requirements requirements.txt --editable .
        echo UV_NO_SYNC=1 >>"$GITHUB_ENV"
