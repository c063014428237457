package simtest

import "runtime"

// LiveHeap collects garbage, and returns the bytes that are left.
func LiveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // What a sync.Pool holds outlives one collection.
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
