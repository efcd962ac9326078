package kernel

// Pairing is Winograd's way to get two products from one multiplication. For codes p and q with
// weights v and w,
//
//	(p + w)(q-128 + v) = pv + qw + p(q-128) + w(v-128)
//
// The last two terms are the excess. One depends only on the row and the other only on the column,
// so each is summed once and taken off every result, which stays exact. With codes from 64 to 190
// the first factor is an unsigned byte and the second a signed one, as VPDPBUSD wants them.
//
// It pays on CPUs that add and multiply in separate units. Pairing the first third of a row with
// the second, and multiplying the last in the usual way, gives both kinds the same amount of work.

// pairsIn returns the number of pairs in a row: input i is paired with input i+pairs.
func pairsIn(inputs int) int { return inputs / (3 * Panel) * Panel }

// weightExcess returns the sum of w(v-128) for the weights of one output.
func weightExcess(row []int8) (excess int32) {
	pairs := pairsIn(len(row))
	for i, v := range row[:pairs] {
		excess += int32(row[pairs+i]) * (int32(v) - 128)
	}
	return excess
}
