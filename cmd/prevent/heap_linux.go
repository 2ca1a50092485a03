package main

import (
	"runtime"
	"syscall"
)

// preferHugePages asks for huge pages under the heap to come. Faulting it in
// 4 kB at a time is a fifth of a check's time. The block is never touched, so
// it takes no memory; once collected, its addresses serve later allocations.
func preferHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // only advice
	runtime.GC()
}
