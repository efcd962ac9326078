- name: search_tickets
  description: Find support tickets by words, customer or status. Returns each ticket's id, subject and priority.
  effect: read
  parameters:
    type: object
    properties:
      query:
        type: string
        description: Words in the subject or messages.
      customer_id:
        type: string
        description: The customer's id, from find_customer.
      status:
        type: string
        description: Only tickets in this state.
        enum: [open, waiting, solved]
      limit:
        type: integer
        description: Most results to return.
        minimum: 1

- name: get_ticket
  description: Read a support ticket's whole conversation, internal comments included.
  effect: read
  parameters:
    type: object
    properties:
      ticket_id:
        type: string
        description: The ticket's id, from search_tickets.
    required: [ticket_id]

- name: create_ticket
  description: Open a support ticket about a customer's problem or question.
  effect: write
  parameters:
    type: object
    properties:
      customer_id:
        type: string
        description: The customer's id, from find_customer.
      subject:
        type: string
        description: One line that sums it up.
      body:
        type: string
        description: The problem in full.
      priority:
        type: string
        description: How soon it needs an answer.
        enum: [low, normal, high, urgent]
    required: [customer_id, subject, body]

- name: reply_to_ticket
  description: Send the customer an answer on a support ticket, or leave an internal comment.
  effect: write
  parameters:
    type: object
    properties:
      ticket_id:
        type: string
        description: The ticket's id, from search_tickets.
      body:
        type: string
        description: The message.
      internal:
        type: boolean
        description: Show it to staff only.
    required: [ticket_id, body]

- name: assign_ticket
  description: Hand a support ticket to a colleague, who is notified.
  effect: write
  idempotent: true
  parameters:
    type: object
    properties:
      ticket_id:
        type: string
        description: The ticket's id, from search_tickets.
      employee_id:
        type: string
        description: The employee's id, from find_employee.
    required: [ticket_id, employee_id]

- name: escalate_ticket
  description: Raise a support ticket to urgent and alert the support lead on duty.
  effect: write
  parameters:
    type: object
    properties:
      ticket_id:
        type: string
        description: The ticket's id, from search_tickets.
      reason:
        type: string
        description: Why it cannot wait.
    required: [ticket_id, reason]

- name: close_ticket
  description: Mark a support ticket as solved and send the customer a satisfaction survey.
  effect: write
  idempotent: true
  parameters:
    type: object
    properties:
      ticket_id:
        type: string
        description: The ticket's id, from search_tickets.
    required: [ticket_id]

- name: search_help_articles
  description: Search the help centre for how-to guides and policies, such as warranty, returns and product care.
  effect: read
  parameters:
    type: object
    properties:
      query:
        type: string
        description: The question or topic.
      limit:
        type: integer
        description: Most results to return.
        minimum: 1
    required: [query]
