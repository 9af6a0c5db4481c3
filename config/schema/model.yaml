type: object
additionalProperties: false
properties:
  elements: {type: [array, "null"], minItems: 1, uniqueItems: true, items: {type: string}}
  known_elements: {$ref: "#/$defs/design"}
  new_elements: {$ref: "#/$defs/design"}
$defs:
  design:
    type: object
    additionalProperties: false
    properties:
      members: {type: integer, minimum: 1, maximum: 64}
      width: {type: integer, minimum: 1, maximum: 1024}
      steps: {type: integer, minimum: 20, maximum: 500000}
      learning_rate: {type: number, exclusiveMinimum: 0, maximum: 0.1}
      weight_decay: {type: number, minimum: 0, maximum: 1}
      prior: {type: number, minimum: 0, maximum: 10}
      stability: {type: number, minimum: 0, maximum: 10}
