name: Retrieval miss
description: amk did not find something that it holds, or offered something irrelevant.
labels: [retrieval]
body:
  - type: markdown
    attributes:
      value: >-
        An issue is public, and your conversations and code may not be. Reword them if you need to, and check that
        the miss still happens. We may turn the example into a test.
  - type: dropdown
    id: where
    attributes:
      label: Where did it miss?
      options:
        - amk recall
        - What a hook added to the conversation
        - amk notes search
        - amk find
        - amk brief
        - amk callers, impact or routes
        - amk tools search
    validations:
      required: true
  - type: textarea
    id: asked
    attributes:
      label: What did you ask, and what came back?
      description: The command with --json and its output, or the prompt and what was added.
      render: console
    validations:
      required: true
  - type: textarea
    id: expected
    attributes:
      label: What should have come back?
      description: The text of the entry, the note or the code. Say "nothing" if amk should have stayed silent.
    validations:
      required: true
  - type: textarea
    id: setup
    attributes:
      label: Your setup
      description: The output of "amk --version" and "amk doctor". For code, add "amk coverage PATH".
      render: console
  - type: checkboxes
    id: semantic
    attributes:
      label: Search by meaning
      options:
        - label: It is enabled (amk semantic status)
