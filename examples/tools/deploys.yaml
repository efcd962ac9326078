- name: list_services
  description: List the software services that we run, with their names, owning teams and live versions.
  effect: read
  parameters:
    type: object
    properties:
      team:
        type: string
        description: Only this team's services.

- name: list_builds
  description: List a service's recent CI builds with their ids, commits and test results.
  effect: read
  parameters:
    type: object
    properties:
      service:
        type: string
        description: The service's name, from list_services.
      branch:
        type: string
        description: Only builds of this Git branch.
      limit:
        type: integer
        description: Most results to return.
        minimum: 1
    required: [service]

- name: deploy_build
  description: Release a build that passed its tests to staging or production.
  effect: write
  parameters:
    type: object
    properties:
      build_id:
        type: string
        description: The build's id, from list_builds.
      environment:
        type: string
        description: Where it runs.
        enum: [staging, production]
    required: [build_id, environment]

- name: roll_back_service
  description: Revert a service to the version that ran before its latest release.
  effect: destructive
  parameters:
    type: object
    properties:
      service:
        type: string
        description: The service's name, from list_services.
      environment:
        type: string
        description: Where it runs.
        enum: [staging, production]
    required: [service, environment]

- name: get_service_health
  description: Show whether a service is up, with its error rate, latency and firing alerts.
  effect: read
  parameters:
    type: object
    properties:
      service:
        type: string
        description: The service's name, from list_services.
      environment:
        type: string
        description: Where it runs.
        enum: [staging, production]
    required: [service, environment]

- name: search_logs
  description: Search a service's recent log lines for errors, stack traces or a request id.
  effect: read
  parameters:
    type: object
    properties:
      service:
        type: string
        description: The service's name, from list_services.
      query:
        type: string
        description: Text to look for.
      minutes:
        type: integer
        description: How far back to look.
        minimum: 1
    required: [service, query]

- name: scale_service
  description: Set how many instances of a service run, to handle more or less traffic.
  effect: write
  idempotent: true
  parameters:
    type: object
    properties:
      service:
        type: string
        description: The service's name, from list_services.
      environment:
        type: string
        description: Where it runs.
        enum: [staging, production]
      replicas:
        type: integer
        description: Number of instances.
        minimum: 1
    required: [service, environment, replicas]

- name: set_feature_flag
  description: Turn a feature on or off without a release.
  effect: write
  idempotent: true
  parameters:
    type: object
    properties:
      flag:
        type: string
        description: The flag's name.
      environment:
        type: string
        description: Where it runs.
        enum: [staging, production]
      enabled:
        type: boolean
        description: Whether the feature is on.
    required: [flag, environment, enabled]

- name: page_on_call
  description: Declare an incident and page the engineer on call for a service. Use it for outages, not for customers' questions.
  effect: write
  parameters:
    type: object
    properties:
      service:
        type: string
        description: The service's name, from list_services.
      summary:
        type: string
        description: What is broken, and for whom.
    required: [service, summary]
