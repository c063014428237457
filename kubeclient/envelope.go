package kubeclient

import (
	"encoding/binary"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
)

// A sized message writes itself backwards from the end of a buffer, so that one buffer serves a whole reply.
type sized interface {
	Size() int
	MarshalToSizedBuffer([]byte) (int, error)
}

// envelop returns the magic bytes and a runtime.Unknown that holds the content.
func envelop(apiVersion, kind string, content sized) ([]byte, error) {
	envelope := fieldList{&runtime.TypeMeta{APIVersion: apiVersion, Kind: kind}, content}
	data := make([]byte, len(protobufMagic)+envelope.Size())
	n, err := envelope.MarshalToSizedBuffer(data)
	data = data[len(data)-n-len(protobufMagic):]
	copy(data, protobufMagic)
	return data, err
}

// A fieldList is a message of field 1 and then any number of field 2: a list's metadata and items, or an envelope's type and content.
type fieldList []sized

const maxFieldHead = 1 + binary.MaxVarintLen64

// Size is an upper bound.
func (l fieldList) Size() (size int) {
	for _, part := range l {
		size += maxFieldHead + part.Size()
	}
	return size
}

func (l fieldList) MarshalToSizedBuffer(data []byte) (int, error) {
	rest := data
	for i, part := range slices.Backward(l) {
		n, err := part.MarshalToSizedBuffer(rest)
		if err != nil {
			return 0, err
		}
		rest = headField(rest[:len(rest)-n], min(1+i, 2), n)
	}
	return len(data) - len(rest), nil
}

// headField ends the free part of a buffer with the number and size of the field that follows it, and returns what is still free.
func headField(free []byte, number, size int) []byte {
	const delimited = 2
	head := binary.AppendUvarint(append(make([]byte, 0, maxFieldHead), byte(number<<3|delimited)), uint64(size))
	return free[:len(free)-copy(free[len(free)-len(head):], head)]
}
