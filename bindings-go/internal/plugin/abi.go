package plugin

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"math"
)

// wazero loads no components, so this file speaks the canonical ABI to the core module. A string or a list is an
// address and a length. An option or a result is a tag of one byte, and four bytes on, its value.
const (
	engine     = "rollproof:plugin/engine@1.0.0#"
	none, some = 0, 1
)

var errOutOfRange = errors.New("the engine gave an address outside its memory")

// result calls an export that returns result<T, string>, copies that out, and has the engine free it.
func result[T any](in *Instance, export string, lift func(address uint32) T, parameters ...uint64) (value T, err error) {
	address := in.invoke(engine+export, parameters...)
	if in.flag(address) {
		err = Failure(in.text(address + 4))
	} else {
		value = lift(address + 4)
	}
	in.invoke("cabi_post_"+engine+export, uint64(address))
	if in.broken != nil {
		var zero T
		return zero, in.broken
	}
	return value, err
}

func (in *Instance) invoke(export string, parameters ...uint64) uint32 {
	if in.broken != nil {
		return 0
	}
	returned, err := in.module.ExportedFunction(export).Call(context.Background(), parameters...)
	// The engine may survive a failed allocation, and would then blame its input.
	if in.broken = err; in.memory.exceeded {
		in.broken = ErrMemory
	}
	if len(returned) == 0 {
		return 0
	}
	return uint32(returned[0])
}

// lower copies bytes into memory that the engine then owns, and gives their address and length.
func (in *Instance) lower(data []byte) []uint64 {
	return []uint64{in.allocate(data, 1), uint64(len(data))}
}

func (in *Instance) lowerWords(words []uint64) (address uint64) {
	var data []byte
	for _, word := range words {
		data = binary.LittleEndian.AppendUint32(data, uint32(word))
	}
	return in.allocate(data, 4)
}

func (in *Instance) allocate(data []byte, alignment uint64) (address uint64) {
	if len(data) > math.MaxInt32 {
		in.broken = ErrMemory
	}
	at := in.invoke("cabi_realloc", 0, 0, alignment, uint64(len(data)))
	copy(in.view(at, uint32(len(data))), data)
	return uint64(at)
}

func (in *Instance) view(address, length uint32) []byte {
	if in.broken == nil {
		if view, ok := in.module.Memory().Read(address, length); ok {
			return view
		}
		in.broken = errOutOfRange
	}
	return make([]byte, 4)
}

func (in *Instance) flag(address uint32) bool { return in.view(address, 1)[0] != 0 }

func (in *Instance) word(address uint32) uint32 {
	return binary.LittleEndian.Uint32(in.view(address, 4))
}

func (in *Instance) text(address uint32) []byte {
	return bytes.Clone(in.view(in.word(address), in.word(address+4)))
}

func (in *Instance) optionalText(address uint32) []byte {
	if !in.flag(address) {
		return nil
	}
	return in.text(address + 4)
}
