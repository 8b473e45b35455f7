name: tagged
description: A stack transform tags every resource
runtime: pylike
config:
  team: platform
  replicas:
    type: integer
    default: 1
