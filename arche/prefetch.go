package arche

import "example.com/throng/internal/raw"

// When there are many small tables, their columns are scattered across memory. Taking their cache
// misses one at a time would cost more than the jobs, so they are prefetched in batches.

// lookAhead is how many tables are fetched together. With far more, the first would be evicted
// before their turn.
const lookAhead = 16

// prefetch fetches the rows of the first lookAhead spans, and the column headers of the next
// lookAhead, which the next call will need to find their rows.
func (q *Query) prefetch(spans []span) {
	near := spans[:min(lookAhead, len(spans))]
	far := spans[len(near):min(2*lookAhead, len(spans))]
	var room [3 * lookAhead]raw.Pointer
	addresses := room[:0]
	for _, s := range near {
		addresses = append(addresses, raw.To(&s.table.Entities[0]), raw.To(&s.table.Moved[0]))
	}
	raw.Prefetch(addresses)
	for _, c := range q.columns {
		addresses = room[:0]
		for _, s := range far {
			if int(s.table.ID) < len(c.Columns) {
				addresses = append(addresses, raw.To(&c.Columns[s.table.ID]))
			}
		}
		for _, s := range near {
			if column := c.In(s.table.ID); column != nil {
				addresses = append(addresses, column.Base, raw.To(&column.Stamps[0]))
			}
		}
		raw.Prefetch(addresses)
	}
}
