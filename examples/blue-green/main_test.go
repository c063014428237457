package main

func Example() {
	main()
	// Output:
	// Blue is live                    blue 100  green   0  failed   0
	// Switched before green is ready  blue   0  green   0  failed 100
	// Switched back                   blue 100  green   0  failed   0
	// One green pod as a canary       blue  70  green  30  failed   0
	// Switched once green is ready    blue   0  green 100  failed   0
	// Blue is deleted                 blue   0  green 100  failed   0
}
