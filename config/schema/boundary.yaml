type: object
additionalProperties: false
required: [cases, tolerance, also_scored, new_elements, stored_runs, batches, ions, precision, examples, grid]
properties:
  cases: {type: string, minLength: 1}
  tolerance: {$ref: "#/$defs/tolerance"}
  also_scored: {type: array, maxItems: 10, items: {$ref: "#/$defs/tolerance"}}
  new_elements: {type: boolean}
  stored_runs: {type: boolean}
  batches: {type: integer, minimum: 1, maximum: 1000}
  ions: {type: integer, minimum: 500, maximum: 200000}
  precision: {$ref: "#/$defs/precision"}
  examples:
    type: array
    minItems: 1
    maxItems: 12
    items:
      type: object
      additionalProperties: false
      required: [element, density_g_cc, temperature_eV]
      properties:
        element: {type: string}
        density_g_cc: {$ref: "#/$defs/positive"}
        temperature_eV: {$ref: "#/$defs/positive"}
  grid:
    type: object
    additionalProperties: false
    required: [elements, standard_densities_g_cc, compressions, temperatures_eV, precision]
    properties:
      elements: {type: array, minItems: 1, maxItems: 12, uniqueItems: true, items: {type: string}}
      standard_densities_g_cc: {$ref: "#/$defs/axis"}
      compressions: {$ref: "#/$defs/axis"}
      temperatures_eV: {$ref: "#/$defs/axis"}
      precision: {$ref: "#/$defs/precision"}
$defs:
  positive: {type: number, exclusiveMinimum: 0}
  axis: {type: array, minItems: 1, maxItems: 25, items: {$ref: "#/$defs/positive"}}
  tolerance: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
  precision: {type: number, minimum: 0.0002, maximum: 0.05}
