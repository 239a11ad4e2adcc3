#include "plan_parts.h"

bool shard_keep(GPtrArray *tests, unsigned shard, unsigned count, GError **error) {
    g_autofree unsigned *loads = g_new0(unsigned, count);
    const char *batch = NULL;
    unsigned owner = 0, batches = 0;
    guint kept = 0;
    /* The plan has the costliest batches first, and each goes to the slice with the least so far.
     */
    for (guint i = 0; i < tests->len; i++) {
        test *each = tests->pdata[i];
        if (each->batch != batch) {
            batch = each->batch;
            batches++;
            owner = 0;
            for (unsigned slice = 1; slice < count; slice++)
                if (loads[slice] < loads[owner])
                    owner = slice;
            loads[owner] += each->cost;
        }
        if (owner + 1 == shard) {
            tests->pdata[i] = tests->pdata[kept];
            tests->pdata[kept++] = each;
        }
    }
    g_ptr_array_set_size(tests, (gint)kept);
    return kept || fail(error, "shard %u/%u is empty: the selection splits into at most %u shards",
                        shard, count, batches);
}
