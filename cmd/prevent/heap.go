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
	firstAllowance = 440 << 20
	allowanceStep  = 100 << 20
	lastAllowance  = 1100 << 20
)

// tuneHeap trades memory for time, unless the user has tuned the collector.
// A brief run is over before huge pages would pay.
func tuneHeap(brief bool) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	runtime.MemProfileRate = 0
	if !brief {
		debug.SetGCPercent(-1)
		preferHugePages(lastAllowance)
	}
	aimCollector(firstAllowance)
}

// aimCollector sets the next collection at the allowance, or at half as much
// again as is live, and runs again after that collection.
func aimCollector(allowance int) {
	// The runtime scales its smallest heap, of 4 MB, by the same percentage.
	const smallestHeap, leastGrowth = 4 << 20, 50
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(leastGrowth, 100*allowance/max(smallestHeap, int(live[0].Value.Uint64()))-100))
	runtime.AddCleanup(new([32]byte), func(struct{}) { aimCollector(min(allowance+allowanceStep, lastAllowance)) }, struct{}{})
}
