package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// heapAllowance is how large the heap grows before it is collected, so a commit's check never collects.
const heapAllowance = 440 << 20

// tuneHeap trades memory for time, unless the user has tuned the collector.
// A brief run is over before huge pages would pay.
func tuneHeap(brief bool) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	runtime.MemProfileRate = 0
	if !brief {
		debug.SetGCPercent(-1)
		preferHugePages(heapAllowance)
	}
	aimCollector()
}

// aimCollector sets the next collection at the allowance, or at half as much
// again as is live, and runs again after that collection.
func aimCollector() {
	// The runtime scales its smallest heap, of 4 MB, by the same percentage.
	const smallestHeap, leastGrowth = 4 << 20, 50
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(leastGrowth, 100*heapAllowance/max(smallestHeap, int(live[0].Value.Uint64()))-100))
	runtime.AddCleanup(new([32]byte), func(struct{}) { aimCollector() }, struct{}{})
}
