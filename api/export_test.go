package api

import "k8s.io/apimachinery/pkg/runtime"

// RulesOf returns the validation that the table of kinds gives an object.
func RulesOf(obj runtime.Object) validator { return BuiltInKind(obj).validation }
