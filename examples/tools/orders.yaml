- name: search_orders
  description: Find orders by customer, status or date, newest first. Use it to get an order's id when the user does not give one.
  effect: read
  parameters:
    type: object
    properties:
      customer_id:
        type: string
        description: The customer's id, from find_customer.
      status:
        type: string
        description: Only orders in this state.
        enum: [pending, paid, shipped, delivered, cancelled]
      placed_after:
        type: string
        description: Only orders placed on or after this day.
        format: date
      limit:
        type: integer
        description: Most results to return.
        minimum: 1

- name: get_order
  description: Get one order with its items, totals, shipping address, payment id and current status.
  effect: read
  parameters:
    type: object
    properties:
      order_id:
        type: string
        description: The order's id, from search_orders.
    required: [order_id]

- name: create_order
  description: Place a new order for a customer. Stock is reserved at once, but nothing is charged.
  effect: write
  parameters:
    type: object
    properties:
      customer_id:
        type: string
        description: The customer's id, from find_customer.
      items:
        type: array
        description: What to order.
        items:
          type: object
          properties:
            sku: {type: string, description: "The product's SKU, from search_products."}
            quantity: {type: integer, minimum: 1, description: How many units.}
          required: [sku, quantity]
      coupon:
        type: string
        description: Discount code to apply.
    required: [customer_id, items]

- name: cancel_order
  description: Cancel an order that has not shipped and release its stock. It does not refund the payment; for delivered goods, start a return.
  effect: destructive
  parameters:
    type: object
    properties:
      order_id:
        type: string
        description: The order's id, from search_orders.
      reason:
        type: string
        description: Why it is cancelled.
        enum: [customer_request, out_of_stock, fraud, duplicate]
    required: [order_id, reason]

- name: change_shipping_address
  description: Change where an order will be delivered. Works only until the order ships.
  effect: write
  idempotent: true
  parameters:
    type: object
    properties:
      order_id:
        type: string
        description: The order's id, from search_orders.
      street:
        type: string
        description: Street and number.
      city:
        type: string
        description: City or town.
      postal_code:
        type: string
        description: Postal or ZIP code.
      country:
        type: string
        description: Two-letter country code, such as DE.
    required: [order_id, street, city, postal_code, country]

- name: track_shipment
  description: "Show where an order's parcel is: the carrier, each scan so far and the expected delivery date."
  effect: read
  parameters:
    type: object
    properties:
      order_id:
        type: string
        description: The order's id, from search_orders.
    required: [order_id]

- name: start_return
  description: Start a return of delivered items and email the customer a prepaid shipping label.
  effect: write
  parameters:
    type: object
    properties:
      order_id:
        type: string
        description: The order's id, from search_orders.
      skus:
        type: array
        description: SKUs of the items coming back.
        items: {type: string}
      reason:
        type: string
        description: Why they are returned.
        enum: [damaged, wrong_size, wrong_item, unwanted]
    required: [order_id, skus]

- name: search_products
  description: Search the product catalog by name or description. Returns each product's SKU, sizes and price.
  effect: read
  parameters:
    type: object
    properties:
      query:
        type: string
        description: Words that describe the product.
      limit:
        type: integer
        description: Most results to return.
        minimum: 1
    required: [query]

- name: check_stock
  description: Show how many units of a product are available in each warehouse, and when more are due.
  effect: read
  parameters:
    type: object
    properties:
      sku:
        type: string
        description: The product's SKU, from search_products.
    required: [sku]
