# `make unity` lays the C# files and whichever native libraries are built out as a package for Unity.
.PHONY: unity

unity: recorder amalgamation $(filter windows standalone,$(MAKECMDGOALS))
	@recorder/unity/package.sh $(BUILD) $(VERSION)
