package kubeclient

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/kubetick/kubetick/internal/file/manifest"
)

// messageTypes remembers, for each Go struct, the types of its fields by their numbers in protobuf.
type messageTypes struct{ fields sync.Map }

// check refuses what protobuf can say and JSON may not: a quantity such as 1e-999999999, which
// would take hours to parse, deep nesting, and values that no reader of JSON could be sent afterwards.
func (m *messageTypes) check(data []byte, into runtime.Object) error {
	return m.checkMessage(data, reflect.TypeOf(into), 0)
}

func (m *messageTypes) checkMessage(data []byte, t reflect.Type, depth int) error {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct && t.Kind() != reflect.Map {
		return nil
	}
	if depth > manifest.MaxDepth {
		return fmt.Errorf("values nest more than %d deep", manifest.MaxDepth)
	}
	switch t {
	case reflect.TypeFor[intstr.IntOrString](), reflect.TypeFor[metav1.Time](), reflect.TypeFor[metav1.MicroTime](),
		reflect.TypeFor[metav1.FieldsV1](), reflect.TypeFor[runtime.RawExtension](), reflect.TypeFor[apiextensionsv1.JSON]():
		return checkFitsJSON(data, reflect.New(t).Interface().(message))
	}
	fields := m.fieldsOf(t)
	for len(data) > 0 {
		number, value, rest, err := nextField(data)
		if data = rest; err == nil && len(value) > 0 {
			if t == reflect.TypeFor[resource.Quantity]() {
				err = checkQuantity(string(value))
			} else if inner := fields[number]; inner != nil {
				err = m.checkMessage(value, inner, depth+1)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func checkFitsJSON(data []byte, value message) error {
	if err := value.Unmarshal(data); err != nil {
		return err
	}
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, value)
}

// nextField splits off one field. Its value is nil unless it is text or a message.
func nextField(data []byte) (number int32, value, rest []byte, err error) {
	const varint, fixed64, delimited, fixed32 = 0, 1, 2, 5
	tag, n := binary.Uvarint(data)
	data = data[max(n, 0):]
	size, m := binary.Uvarint(data)
	switch wire := tag & 7; {
	case n <= 0:
	case wire == varint && m > 0:
		return 0, nil, data[m:], nil
	case wire == fixed64 && len(data) >= 8:
		return 0, nil, data[8:], nil
	case wire == fixed32 && len(data) >= 4:
		return 0, nil, data[4:], nil
	case wire == delimited && m > 0 && size <= uint64(len(data)-m):
		return int32(tag >> 3), data[m:][:size], data[m:][size:], nil
	}
	return 0, nil, nil, fmt.Errorf("malformed field %d", tag>>3)
}

func (m *messageTypes) fieldsOf(t reflect.Type) map[int32]reflect.Type {
	if known, ok := m.fields.Load(t); ok {
		return known.(map[int32]reflect.Type)
	}
	fields := map[int32]reflect.Type{}
	if t.Kind() == reflect.Map { // Each entry is a message of key and value.
		fields[2] = t.Elem()
	}
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		field := t.Field(i)
		_, tag, _ := strings.Cut(field.Tag.Get("protobuf"), ",")
		text, _, _ := strings.Cut(tag, ",")
		if number, err := strconv.ParseInt(text, 10, 32); err == nil && fields[int32(number)] == nil {
			fields[int32(number)] = field.Type
		}
	}
	m.fields.Store(t, fields)
	return fields
}

func checkQuantity(text string) error {
	exponent, _ := strconv.Atoi(text[strings.LastIndexAny(text, "eE")+1:])
	if len(text) > manifest.MaxQuantityDigits || strings.ContainsAny(text, "eE") && (exponent > manifest.MaxQuantityDigits || exponent < -manifest.MaxQuantityDigits) {
		return fmt.Errorf("the quantity %.30q has more than %d digits", text, manifest.MaxQuantityDigits)
	}
	return nil
}
