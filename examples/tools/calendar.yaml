- name: list_events
  description: List the meetings on your calendar in a period, with their ids, attendees and rooms.
  effect: read
  parameters:
    type: object
    properties:
      start:
        type: string
        description: When it starts.
        format: date-time
      end:
        type: string
        description: When it ends.
        format: date-time
    required: [start, end]

- name: find_free_time
  description: Find times when you and some colleagues are all available to meet.
  effect: read
  parameters:
    type: object
    properties:
      employee_ids:
        type: array
        description: Who must attend, from find_employee.
        items: {type: string}
      minutes:
        type: integer
        description: Length of the meeting.
        minimum: 1
      start:
        type: string
        description: When it starts.
        format: date-time
      end:
        type: string
        description: When it ends.
        format: date-time
    required: [employee_ids, minutes, start, end]

- name: create_event
  description: Schedule a meeting and send invitations with a video link.
  effect: write
  parameters:
    type: object
    properties:
      title:
        type: string
        description: What the meeting is about.
      start:
        type: string
        description: When it starts.
        format: date-time
      end:
        type: string
        description: When it ends.
        format: date-time
      attendees:
        type: array
        description: Email addresses to invite.
        items: {type: string}
    required: [title, start, end]

- name: reschedule_event
  description: Move a meeting to another time and tell its attendees.
  effect: write
  idempotent: true
  parameters:
    type: object
    properties:
      event_id:
        type: string
        description: The event's id, from list_events.
      start:
        type: string
        description: When it starts.
        format: date-time
      end:
        type: string
        description: When it ends.
        format: date-time
    required: [event_id, start, end]

- name: cancel_event
  description: Cancel a meeting that you organised and remove it from everyone's calendar.
  effect: destructive
  parameters:
    type: object
    properties:
      event_id:
        type: string
        description: The event's id, from list_events.
      message:
        type: string
        description: A note for the attendees.
    required: [event_id]

- name: respond_to_invitation
  description: Accept or decline an invitation to someone else's meeting.
  effect: write
  idempotent: true
  parameters:
    type: object
    properties:
      event_id:
        type: string
        description: The event's id, from list_events.
      response:
        type: string
        description: Your answer.
        enum: [accept, decline, maybe]
    required: [event_id, response]

- name: find_rooms
  description: List the conference rooms that are free in a period, with their ids, seats and equipment.
  effect: read
  parameters:
    type: object
    properties:
      start:
        type: string
        description: When it starts.
        format: date-time
      end:
        type: string
        description: When it ends.
        format: date-time
      seats:
        type: integer
        description: Fewest seats needed.
        minimum: 1
    required: [start, end]

- name: book_room
  description: Reserve a conference room for a meeting.
  effect: write
  parameters:
    type: object
    properties:
      room_id:
        type: string
        description: The room's id, from find_rooms.
      event_id:
        type: string
        description: The event's id, from list_events.
    required: [room_id, event_id]
