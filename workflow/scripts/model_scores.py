from warmdense.eos.reference import errors_and_signs, load_columns
from warmdense.eos.scores import validation_table, with_widths
from warmdense.files.columns import save_columns
from warmdense.study.job import job

with job(snakemake):
    reference = load_columns(snakemake.input.reference, "reference")
    held_out = {
        split: load_columns(snakemake.input[split], "predictions") for split in ("paper", "fresh", "elements")
    }
    predictions = with_widths(reference, held_out)
    save_columns(validation_table(reference, predictions), snakemake.output.table, "scores")
    errors = {
        **{name: reference[name] for name in ("density_g_cc", "temperature_eV")},
        "folds": errors_and_signs(reference, held_out["fresh"])[0][0],
        "left_out": errors_and_signs(reference, held_out["elements"])[0][0],
        "half_width": predictions["elements"]["log_pv_width"],
    }
    save_columns(errors, snakemake.output.errors, "errors")
