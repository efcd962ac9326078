- name: find_customer
  description: Look up customers by name, email address, phone number or company. Returns the customer id that order, payment and support tools need.
  effect: read
  parameters:
    type: object
    properties:
      query:
        type: string
        description: A name, email address, phone number or company.
    required: [query]

- name: get_customer
  description: "Get a customer's profile: contact details, account owner, lifetime spend and recent notes."
  effect: read
  parameters:
    type: object
    properties:
      customer_id:
        type: string
        description: The customer's id, from find_customer.
    required: [customer_id]

- name: create_customer
  description: Add a new customer or sales lead. Search first, to avoid a duplicate.
  effect: write
  parameters:
    type: object
    properties:
      name:
        type: string
        description: Full name.
      email:
        type: string
        description: Email address.
        format: email
      company:
        type: string
        description: Where they work.
    required: [name, email]

- name: update_customer
  description: Change a customer's name, email address or phone number. Fields left out stay as they are.
  effect: write
  idempotent: true
  parameters:
    type: object
    properties:
      customer_id:
        type: string
        description: The customer's id, from find_customer.
      name:
        type: string
        description: New full name.
      email:
        type: string
        description: New email address.
        format: email
      phone:
        type: string
        description: New phone number, with its country code.
    required: [customer_id]

- name: merge_customers
  description: Merge a duplicate customer record into another. Its history moves over and the duplicate is removed.
  effect: destructive
  parameters:
    type: object
    properties:
      customer_id:
        type: string
        description: The customer's id, from find_customer.
      duplicate_id:
        type: string
        description: Id of the record to remove.
    required: [customer_id, duplicate_id]

- name: erase_customer
  description: Permanently erase a customer's personal data to meet a privacy request, such as one under the GDPR.
  effect: destructive
  parameters:
    type: object
    properties:
      customer_id:
        type: string
        description: The customer's id, from find_customer.
    required: [customer_id]

- name: log_customer_note
  description: Record a note about a call or meeting on a customer's timeline. Only staff can see it.
  effect: write
  parameters:
    type: object
    properties:
      customer_id:
        type: string
        description: The customer's id, from find_customer.
      text:
        type: string
        description: What was said or agreed.
    required: [customer_id, text]

- name: list_deals
  description: List sales opportunities in the pipeline with their ids, values and expected close dates.
  effect: read
  parameters:
    type: object
    properties:
      customer_id:
        type: string
        description: The customer's id, from find_customer.
      stage:
        type: string
        description: Only deals at this stage.
        enum: [lead, proposal, negotiation, won, lost]
      limit:
        type: integer
        description: Most results to return.
        minimum: 1

- name: move_deal
  description: Move a sales opportunity to another stage, or close it as won or lost.
  effect: write
  idempotent: true
  parameters:
    type: object
    properties:
      deal_id:
        type: string
        description: The deal's id, from list_deals.
      stage:
        type: string
        description: The new stage.
        enum: [lead, proposal, negotiation, won, lost]
    required: [deal_id, stage]
