"""A repair to Snakemake's SLURM executor (2.8), which waits for ever on a job that `squeue` does not list.

SLURM forgets a job MinJobAge after its end, and the executor looks up to 180 s apart. If MinJobAge is short
it turns to `sacct`, and loses every job if the cluster has no accounting database.
"""

from collections.abc import AsyncIterator, Iterable, Mapping
from typing import Any
from unittest.mock import AsyncMock, patch

import snakemake_executor_plugin_slurm as plugin

_check_active_jobs = plugin.Executor.check_active_jobs


def with_forgotten(listed: Mapping[str, str], active: Iterable[str]) -> dict[str, str]:
    """Each job's state. For UNKNOWN, the executor lets the job's outputs tell whether it succeeded.

    An array's tasks are listed together while they wait:

    >>> with_forgotten({"7_[1-3]": "PENDING"}, ["6", "7_2"])
    {'6': 'UNKNOWN', '7_[1-3]': 'PENDING'}
    """
    submissions = {job.partition("_")[0] for job in listed}
    return {job: "UNKNOWN" for job in active if job.partition("_")[0] not in submissions} | dict(listed)


async def _check_with_squeue(self: Any, jobs: list[Any]) -> AsyncIterator[Any]:
    query = plugin.query_job_status
    if jobs and self.get_status_command() == "squeue":
        listed, seconds = await query(f"{plugin.query_job_status_squeue(self.run_uuid)} --all", self.logger)
        # With no answer from the controller, every job counts as still running.
        states = {} if listed is None else with_forgotten(listed, (job.external_jobid for job in jobs))
        query = AsyncMock(return_value=(states, seconds or 0.0))
    with patch.object(plugin, "query_job_status", query):
        async for job in _check_active_jobs(self, jobs):
            yield job


def notice_forgotten_jobs() -> None:
    plugin.Executor.check_active_jobs = _check_with_squeue  # type: ignore[method-assign, assignment]
