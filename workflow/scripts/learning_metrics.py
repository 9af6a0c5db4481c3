from warmdense.files.atomic import write_text
from warmdense.files.columns import save_columns
from warmdense.learning.callow.evaluation import paper_tables
from warmdense.learning.callow.layout import as_columns, as_markdown
from warmdense.learning.callow.published import published
from warmdense.learning.tables import load_table
from warmdense.study.job import job

with job(snakemake) as settings:
    data = {name: load_table(path) for name, path in snakemake.input.items() if name != "stamp"}
    tables = paper_tables(data["training"], data["subsets"], data.get("test"), data.get("interpolated"))
    papers = {number: published(number) if number in settings["compared"] else {} for number in tables}
    for (number, cells), path in zip(tables.items(), snakemake.output.tables, strict=True):
        save_columns(as_columns(number, cells, papers[number], settings["titles"]), path, "metrics")
    write_text(snakemake.output.page, as_markdown(tables, papers, settings["titles"]))
