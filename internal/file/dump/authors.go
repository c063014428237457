package dump

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A fieldSet is one level of a manager's fieldsV1: "f:NAME" is a field, and "k:{...}" the item of a list that has those keys.
type fieldSet map[string]fieldSet

// authorsFields returns the fields of the manager that wrote an object's manifest: Helm, or else the one that owns most.
func authorsFields(managers []metav1.ManagedFieldsEntry) (owned fieldSet, known bool) {
	var author *metav1.ManagedFieldsEntry
	for i := range managers {
		switch m := &managers[i]; {
		case m.Subresource != "" || m.FieldsV1 == nil || m.Manager == "kube-controller-manager":
		case author == nil, m.Manager == "helm", author.Manager != "helm" && len(m.FieldsV1.Raw) > len(author.FieldsV1.Raw):
			author = m
		}
	}
	if author == nil || json.Unmarshal(author.FieldsV1.Raw, &owned) != nil {
		return nil, false
	}
	return owned, true
}

// keepOwned removes the fields that are not in a set. A field with no members in the set is owned whole.
func keepOwned(fields map[string]any, owned fieldSet) {
	for name, value := range fields {
		inner, has := owned["f:"+name]
		if !has {
			delete(fields, name)
		} else if len(inner) > 0 {
			switch value := value.(type) {
			case map[string]any:
				keepOwned(value, inner)
			case []any:
				fields[name] = slices.DeleteFunc(value, func(item any) bool { return !keepOwnedItem(item, inner) })
			}
		}
	}
}

// keepOwnedItem is keepOwned for an item of a list, and reports whether any of it is owned.
func keepOwnedItem(item any, owned fieldSet) bool {
	fields, isMap := item.(map[string]any)
	if !isMap {
		text, _ := json.Marshal(item) // It came from JSON.
		_, has := owned["v:"+string(text)]
		return has
	}
	var found []string
	for member := range owned {
		var keys map[string]json.RawMessage
		if text, isItem := strings.CutPrefix(member, "k:"); isItem && json.Unmarshal([]byte(text), &keys) == nil && hasKeys(fields, keys) {
			found = append(found, member)
		}
	}
	if len(found) == 0 {
		return false
	}
	if inner := owned[slices.Min(found)]; len(inner) > 0 {
		keepOwned(fields, inner)
	}
	return true
}

// hasKeys lets an item lack a key that is a default, such as a port's protocol.
func hasKeys(fields map[string]any, keys map[string]json.RawMessage) bool {
	for name, want := range keys {
		if value, has := fields[name]; has && fmt.Sprint(value) != strings.Trim(string(want), `"`) {
			return false
		}
	}
	return true
}
