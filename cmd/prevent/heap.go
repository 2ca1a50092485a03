package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// leastRoom is how much the heap grows before it is collected, so a commit's check never
	// collects. More would not pay: in a virtual machine, fresh memory is dearer than collecting.
	leastRoom = 130 << 20
	// largestHeap is passed only where what is live needs it.
	largestHeap = 900 << 20
)

// tuneHeap trades memory for time, unless the user has tuned the collector.
// A brief run is over before huge pages would pay.
func tuneHeap(brief bool) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	runtime.MemProfileRate = 0
	// Most of a cap is left for the addresses that the runtime reserves.
	limit := int(min(largestHeap, memoryCap()/4))
	if !brief && limit == largestHeap {
		debug.SetGCPercent(-1)
		preferHugePages(limit)
	}
	aimCollector(limit)
}

// aimCollector sets when the next collection comes, and runs again after it.
func aimCollector(limit int) {
	// The runtime scales its smallest heap, of 4 MB, by the same percentage.
	const smallestHeap = 4 << 20
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(smallestHeap, int(sample[0].Value.Uint64()))
	room := max(live/2, min(max(leastRoom, live), limit-live))
	debug.SetGCPercent(100 * room / live)
	// A collection can pass before this runs again, and the percentage then scales a larger heap.
	debug.SetMemoryLimit(int64(max(limit, 2*live) + leastRoom))
	runtime.AddCleanup(new([32]byte), func(struct{}) { aimCollector(limit) }, struct{}{})
}
