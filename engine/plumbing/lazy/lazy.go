// Package lazy computes a value once for each key, also under concurrent calls.
package lazy

import (
	"sync"
	"sync/atomic"
)

// Map remembers values by key. The zero value is ready to use. Asking again for a known key
// takes no lock and allocates nothing, which matters on the path of every import and name.
type Map[K comparable, V any] struct {
	values sync.Map // K → *Value[V]
	size   atomic.Int64
}

// Get returns the value for key, from compute if this is the first call for it.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	value, known := m.values.Load(key)
	if !known {
		if value, known = m.values.LoadOrStore(key, &Value[V]{}); !known {
			m.size.Add(1)
		}
	}
	return value.(*Value[V]).Get(compute)
}

// Peek returns the value for a key, if it is ready.
func (m *Map[K, V]) Peek(key K) (value V, ready bool) {
	if known, ok := m.values.Load(key); ok && known.(*Value[V]).ready.Load() {
		return known.(*Value[V]).value, true
	}
	return value, false
}

// Trim forgets every value, if there are more than limit.
func (m *Map[K, V]) Trim(limit int) {
	if m.size.Load() > int64(limit) {
		m.size.Store(0)
		m.values.Clear()
	}
}

// Value is computed once. If that panics, so does every Get, and none returns a value that was never made.
type Value[V any] struct {
	once  sync.Once
	ready atomic.Bool
	value V
	fault any
}

// Get returns the value, from compute if this is the first call.
func (v *Value[V]) Get(compute func() V) V {
	if v.ready.Load() {
		return v.value
	}
	v.once.Do(func() {
		defer func() { v.fault = recover() }()
		v.value = compute()
		v.ready.Store(true)
	})
	if v.fault != nil {
		panic(v.fault)
	}
	return v.value
}

// Result is a value or an error, to be remembered together.
type Result[V any] struct {
	value V
	err   error
}

// Of joins what a call returns.
func Of[V any](value V, err error) Result[V] { return Result[V]{value, err} }

// Split parts them again.
func (r Result[V]) Split() (V, error) { return r.value, r.err }
