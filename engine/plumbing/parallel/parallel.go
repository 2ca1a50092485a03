// Package parallel spreads work over all cores.
package parallel

import (
	"runtime"
	"sync"
)

// ForEach calls work with each number below n, and returns when all are done.
// A panic is raised again in the caller, which can recover from it.
func ForEach(n int, work func(i int)) {
	next := make(chan int, n)
	for i := range n {
		next <- i
	}
	close(next)
	var workers sync.WaitGroup
	faults := make(chan any, n)
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			defer func() {
				if fault := recover(); fault != nil {
					faults <- fault
				}
			}()
			for i := range next {
				work(i)
			}
		})
	}
	workers.Wait()
	if len(faults) > 0 {
		panic(<-faults)
	}
}
