package plugin

import "github.com/tetratelabs/wazero/experimental"

// memory is an instance's linear memory. wazero's own limit would not tell a refusal from any other trap.
type memory struct {
	bytes    []byte
	limit    uint64
	exceeded bool
}

func (m *memory) Allocate(_, _ uint64) experimental.LinearMemory { return m }

func (m *memory) Reallocate(size uint64) []byte {
	if size > m.limit {
		m.exceeded = true
		// wazero panics if it does not get the memory that a module starts with.
		if m.bytes != nil {
			return nil
		}
	}
	if size > uint64(cap(m.bytes)) {
		// The engine grows by a page at a time, and each move copies all of it.
		m.bytes = append(make([]byte, 0, max(size, min(2*size, m.limit))), m.bytes...)
	}
	m.bytes = m.bytes[:size]
	return m.bytes
}

func (m *memory) Free() { m.bytes = nil }
