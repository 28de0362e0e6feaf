requires_ansible: ">=2.16"
action_groups:
  all: [apply, wait]
