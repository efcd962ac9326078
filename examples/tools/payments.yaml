- name: list_payments
  description: List a customer's card and bank payments, failed ones included, with their ids and amounts.
  effect: read
  parameters:
    type: object
    properties:
      customer_id:
        type: string
        description: The customer's id, from find_customer.
      status:
        type: string
        description: Only payments in this state.
        enum: [succeeded, pending, failed, refunded]
      limit:
        type: integer
        description: Most results to return.
        minimum: 1
    required: [customer_id]

- name: get_payment
  description: Get one payment with its method, fees, refunds and, if it was declined, the bank's reason.
  effect: read
  parameters:
    type: object
    properties:
      payment_id:
        type: string
        description: The payment's id, from list_payments or get_order.
    required: [payment_id]

- name: refund_payment
  description: Send all or part of a payment back to the card or account that it came from. A refund cannot be undone.
  effect: destructive
  parameters:
    type: object
    properties:
      payment_id:
        type: string
        description: The payment's id, from list_payments or get_order.
      amount_cents:
        type: integer
        description: Amount in cents. Leave it out to refund everything.
        minimum: 1
    required: [payment_id]

- name: create_invoice
  description: Draft an invoice that bills a customer. The customer sees nothing until it is sent.
  effect: write
  parameters:
    type: object
    properties:
      customer_id:
        type: string
        description: The customer's id, from find_customer.
      amount_cents:
        type: integer
        description: Total in cents.
        minimum: 1
      currency:
        type: string
        description: Currency of the total.
        enum: [USD, EUR, GBP]
      due_on:
        type: string
        description: Last day to pay.
        format: date
    required: [customer_id, amount_cents, currency]

- name: send_invoice
  description: Email an invoice to the customer with a link to pay. Sending it again acts as a reminder.
  effect: write
  parameters:
    type: object
    properties:
      invoice_id:
        type: string
        description: The invoice's id, from list_invoices.
    required: [invoice_id]

- name: list_invoices
  description: List invoices with their ids, balances and due dates, for example all that are overdue.
  effect: read
  parameters:
    type: object
    properties:
      customer_id:
        type: string
        description: The customer's id, from find_customer.
      status:
        type: string
        description: Only invoices in this state.
        enum: [draft, open, overdue, paid, void]
      limit:
        type: integer
        description: Most results to return.
        minimum: 1

- name: void_invoice
  description: Void an unpaid invoice that was issued by mistake, so that it can no longer be paid.
  effect: destructive
  parameters:
    type: object
    properties:
      invoice_id:
        type: string
        description: The invoice's id, from list_invoices.
    required: [invoice_id]

- name: list_subscriptions
  description: List a customer's recurring plans with their ids, prices and next renewal dates.
  effect: read
  parameters:
    type: object
    properties:
      customer_id:
        type: string
        description: The customer's id, from find_customer.
    required: [customer_id]

- name: cancel_subscription
  description: End a recurring plan, so that the customer is not billed again.
  effect: destructive
  parameters:
    type: object
    properties:
      subscription_id:
        type: string
        description: The subscription's id, from list_subscriptions.
      immediately:
        type: boolean
        description: End it now, not when the paid period runs out.
    required: [subscription_id]
