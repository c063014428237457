package cow_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/internal/state/cow"
)

// A family of clones is changed at random beside plain models, which no clone can share.
func TestClonesAgreeWithPlainModels(t *testing.T) {
	type member struct {
		table  cow.Table[uint64, int]
		sorted cow.Map[uint64, int]
		hash   cow.Hash[uint64, int]
		queue  cow.Queue[int]
		model  map[uint64]int
		line   []int
	}
	random, family := rand.New(rand.NewPCG(1, 2)), []*member{{model: map[uint64]int{}}}
	for step := range 30_000 {
		m, key := family[random.IntN(len(family))], random.Uint64N(40)<<(random.UintN(5)*14)
		switch choice := random.IntN(1000); {
		case choice < 2:
			family = append(family, &member{m.table.Clone(), m.sorted.Clone(), m.hash.Clone(), m.queue.Clone(), maps.Clone(m.model), slices.Clone(m.line)})
		case choice < 500:
			m.table.Set(key, step)
			m.sorted.Set(key, step)
			m.hash.Set(key, step)
			m.queue.Push(step)
			m.model[key], m.line = step, append(m.line, step)
		default:
			m.table.Delete(key)
			m.sorted.Delete(key)
			m.hash.Delete(key)
			delete(m.model, key)
			if first, ok := m.queue.Pop(); len(m.line) > 0 || ok {
				require.Equal(t, m.line[0], first)
				m.line = m.line[1:]
			}
		}
	}
	for _, m := range family {
		require.Equal(t, m.model, maps.Collect(m.table.All()))
		require.Equal(t, m.model, maps.Collect(m.sorted.All()))
		require.Equal(t, []int{len(m.model), len(m.model)}, []int{m.table.Len(), m.hash.Len()})
		require.True(t, slices.Equal(m.line, slices.Collect(m.queue.From(0))))
		var keys []uint64
		for key, want := range m.table.All() {
			hashed, _ := m.hash.Get(key)
			require.Equal(t, []int{want, want}, []int{m.table.At(key), hashed})
			keys = append(keys, key)
		}
		require.True(t, slices.IsSorted(keys))
	}
}
