//go:build !linux

package main

import "math"

func preferHugePages(int) {}

func memoryCap() uint64 { return math.MaxUint64 }
