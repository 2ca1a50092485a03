package main

import (
	"math"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

// preferHugePages asks for huge pages under the heap to come. Faulting it in
// 4 kB at a time is a tenth of a check's time. The block is never touched, so
// it takes no memory; once collected, its addresses serve later allocations.
func preferHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // only advice
	runtime.GC()
}

// memoryCap returns the lowest limit that ulimit or a container puts on memory.
func memoryCap() uint64 {
	lowest := uint64(math.MaxUint64)
	for _, resource := range []int{syscall.RLIMIT_AS, syscall.RLIMIT_DATA} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil {
			lowest = min(lowest, limit.Cur)
		}
	}
	text, _ := os.ReadFile("/sys/fs/cgroup/memory.max")
	if limit, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
		lowest = min(lowest, limit)
	}
	return lowest
}
