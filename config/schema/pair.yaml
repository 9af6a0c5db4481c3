type: object
additionalProperties: false
required: [sets, own, parameters, rounds, generations]
properties:
  sets: {type: array, uniqueItems: true, items: {enum: [grid, points]}}
  own:
    type: object
    propertyNames: {type: string, pattern: "^[A-Za-z][A-Za-z0-9_-]{0,59}$"}
    additionalProperties: {type: string, minLength: 1}
  parameters: {type: integer, minimum: 2, maximum: 10}
  rounds: {type: integer, minimum: 1, maximum: 20000}
  generations: {type: integer, minimum: 1, maximum: 10000}
