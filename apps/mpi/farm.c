#include "apps/mpi/farm.h"

#include "apps/common/cli.h"

#include <mpi.h>
#include <unistd.h>

enum { REPORT_TAG = 0, FIRST_WORKER_TAG = 1 };

farm_report farm_first_report(size_t index)
{
    return (farm_report){.from = {world.own, FIRST_WORKER_TAG + (int)index}};
}

bool farm_exchange(farm_report *report, const void *const results[2])
{
    const farm_worker self = report->from;
    if (report->status != SNARKPLUG_OK)
        add_rank_to_error(&report->error);
    send_bytes(report, sizeof *report, ROOT, REPORT_TAG);
    for (int i = 0; i < 2 && report->status == SNARKPLUG_OK; i++)
        send_bytes(results[i], report->bytes[i], ROOT, self.tag);
    *report = (farm_report){.from = self};
    receive_bytes(&report->order, sizeof report->order, await_sender(ROOT, self.tag), self.tag);
    return report->order.given;
}

bool farm_receive_report(farm_report *report, bool wait)
{
    const int sender = (wait ? await_sender : sender_waiting)(ANY_RANK, REPORT_TAG);
    if (sender >= 0)
        receive_bytes(report, sizeof *report, sender, REPORT_TAG);
    return sender >= 0;
}

void farm_send_order(const farm_report *report, const farm_order *order)
{
    send_bytes(order, sizeof *order, report->from.rank, report->from.tag);
}

void farm_abort(const snarkplug_error *error)
{
    if (error)
        cli_say("%s", error->text);
    MPI_Abort(MPI_COMM_WORLD, EXIT_ERROR);
    _exit(EXIT_ERROR);
}
