package simtest

import "runtime"

// LiveHeap collects garbage, and returns the bytes that are left.
func LiveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
