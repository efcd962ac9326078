- name: find_employee
  description: Look up colleagues by name, team or job title. Returns their employee id, email address, manager and time zone.
  effect: read
  parameters:
    type: object
    properties:
      query:
        type: string
        description: A name, team or job title.
    required: [query]

- name: get_leave_balance
  description: Show how many vacation and sick days you have left this year.
  effect: read

- name: request_leave
  description: Ask your manager for time off, or report sick days.
  effect: write
  parameters:
    type: object
    properties:
      kind:
        type: string
        description: The kind of leave.
        enum: [vacation, sick, parental, unpaid]
      first_day:
        type: string
        description: First day away.
        format: date
      last_day:
        type: string
        description: Last day away.
        format: date
    required: [kind, first_day, last_day]

- name: list_leave_requests
  description: List your team's time off with each request's id, to see who is away or what awaits your approval.
  effect: read
  parameters:
    type: object
    properties:
      status:
        type: string
        description: Only requests in this state.
        enum: [pending, approved, declined]

- name: decide_leave_request
  description: Approve or decline a team member's request for time off.
  effect: write
  idempotent: true
  parameters:
    type: object
    properties:
      request_id:
        type: string
        description: The request's id, from list_leave_requests.
      approve:
        type: boolean
        description: True to approve, false to decline.
    required: [request_id, approve]

- name: submit_expense
  description: Claim back money that you spent for work, such as on travel or meals.
  effect: write
  parameters:
    type: object
    properties:
      amount_cents:
        type: integer
        description: Amount in cents.
        minimum: 1
      category:
        type: string
        description: What it was for.
        enum: [travel, meals, equipment, other]
      receipt_file_id:
        type: string
        description: The receipt's file id, from search_files.
    required: [amount_cents, category]

- name: get_payslip
  description: Get your payslip for a month, with gross salary, tax and net pay.
  effect: read
  parameters:
    type: object
    properties:
      month:
        type: string
        description: The month, such as 2026-03.
    required: [month]
