package flow

// A candidate is an entry with an estimate of the whole way through it.
type candidate struct {
	estimate uint64
	entry
}

// before breaks a tie for the one that has come further, so that open ground is crossed, not searched.
func (a candidate) before(b candidate) bool {
	return a.estimate < b.estimate || a.estimate == b.estimate && a.dist > b.dist
}

// A heap is a binary heap. container/heap would allocate for each push.
type heap []candidate

func (h *heap) push(c candidate) {
	*h = append(*h, c)
	items, i := *h, len(*h)-1
	for ; i > 0 && c.before(items[(i-1)/2]); i = (i - 1) / 2 {
		items[i] = items[(i-1)/2]
	}
	items[i] = c
}

func (h *heap) pop() candidate {
	items := *h
	top, moved := items[0], items[len(items)-1]
	*h = items[:len(items)-1]
	i, n := 0, len(*h)
	for child := 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && items[child+1].before(items[child]) {
			child++
		}
		if !items[child].before(moved) {
			break
		}
		items[i] = items[child]
	}
	items[i] = moved
	return top
}
