package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The heap grows to an allowance before it is collected, so a commit's check never
// collects. A run that goes on gets more each time, up to a limit.
const (
	firstAllowance = 400 << 20
	allowanceStep  = 140 << 20
	lastAllowance  = 1100 << 20
)

// tuneHeap trades memory for time, unless the user has tuned the collector.
// A brief run is over before huge pages would pay.
func tuneHeap(brief bool) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	runtime.MemProfileRate = 0
	// Most of a cap is left for what is live, and for the addresses that the runtime reserves.
	limit := int(min(lastAllowance, memoryCap()/4))
	if !brief && limit == lastAllowance {
		debug.SetGCPercent(-1)
		preferHugePages(limit)
	}
	aimCollector(min(firstAllowance, limit), limit)
}

// aimCollector sets the next collection at the allowance, or at half as much
// again as is live, and runs again after that collection.
func aimCollector(allowance, limit int) {
	// The runtime scales its smallest heap, of 4 MB, by the same percentage.
	const smallestHeap, leastGrowth = 4 << 20, 50
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(leastGrowth, 100*allowance/max(smallestHeap, int(live[0].Value.Uint64()))-100))
	runtime.AddCleanup(new([32]byte), func(struct{}) { aimCollector(min(allowance+allowanceStep, limit), limit) }, struct{}{})
}
