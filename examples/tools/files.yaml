- name: search_files
  description: Search the company drive for documents, spreadsheets and slides by name or content. Returns file ids.
  effect: read
  parameters:
    type: object
    properties:
      query:
        type: string
        description: Words in the name or text.
      limit:
        type: integer
        description: Most results to return.
        minimum: 1
    required: [query]

- name: list_folder
  description: List the files and folders inside a folder of the company drive.
  effect: read
  parameters:
    type: object
    properties:
      path:
        type: string
        description: The folder's path, such as /Finance/Budgets.
    required: [path]

- name: read_document
  description: Read the text of a document, spreadsheet or PDF on the company drive.
  effect: read
  parameters:
    type: object
    properties:
      file_id:
        type: string
        description: The file's id, from search_files.
    required: [file_id]

- name: create_document
  description: Write a new document on the company drive.
  effect: write
  parameters:
    type: object
    properties:
      path:
        type: string
        description: Folder and name of the new document.
      content:
        type: string
        description: The text, in Markdown.
    required: [path, content]

- name: move_file
  description: Move a file to another folder or rename it. Links to it keep working.
  effect: write
  idempotent: true
  parameters:
    type: object
    properties:
      file_id:
        type: string
        description: The file's id, from search_files.
      path:
        type: string
        description: Its new folder and name.
    required: [file_id, path]

- name: share_file
  description: Give someone access to view, comment on or edit a file.
  effect: write
  idempotent: true
  parameters:
    type: object
    properties:
      file_id:
        type: string
        description: The file's id, from search_files.
      email:
        type: string
        description: Who gets access.
        format: email
      role:
        type: string
        description: What they may do.
        enum: [viewer, commenter, editor]
    required: [file_id, email, role]

- name: unshare_file
  description: Take away someone's access to a file.
  effect: write
  idempotent: true
  parameters:
    type: object
    properties:
      file_id:
        type: string
        description: The file's id, from search_files.
      email:
        type: string
        description: Who loses access.
        format: email
    required: [file_id, email]

- name: delete_file
  description: Move a file to the trash, where it is destroyed after 30 days.
  effect: destructive
  parameters:
    type: object
    properties:
      file_id:
        type: string
        description: The file's id, from search_files.
    required: [file_id]

- name: restore_file
  description: Bring a deleted file back from the trash.
  effect: write
  idempotent: true
  parameters:
    type: object
    properties:
      name:
        type: string
        description: The name that the file had.
    required: [name]
