package main

func Example() {
	main()
	// Output:
	// # An hour after the pause
	// NAME             DESIRED   CURRENT   READY   AGE   CONTAINERS   IMAGES   SELECTOR
	// web-597fc8677f   1         1         1       60m   app          web:v2   app=web,pod-template-hash=597fc8677f
	// web-c985d4d58    5         5         5       60m   app          web:v1   app=web,pod-template-hash=c985d4d58
	// # Resumed
	// NAME             DESIRED   CURRENT   READY   AGE   CONTAINERS   IMAGES   SELECTOR
	// web-597fc8677f   5         5         5       60m   app          web:v2   app=web,pod-template-hash=597fc8677f
	// web-c985d4d58    0         0         0       60m   app          web:v1   app=web,pod-template-hash=c985d4d58
}
