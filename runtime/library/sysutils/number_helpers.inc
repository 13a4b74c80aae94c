{ Stamps out the helper of each number type. It is included twice: for the declarations, then with HELPER_BODIES
  defined for the methods. }

{$macro on}
{$define TNumberHelper := TByteHelper}{$define TNumber := Byte}{$I sysutils/integer_helper.inc}
{$define TNumberHelper := TShortIntHelper}{$define TNumber := ShortInt}{$I sysutils/integer_helper.inc}
{$define TNumberHelper := TWordHelper}{$define TNumber := Word}{$I sysutils/integer_helper.inc}
{$define TNumberHelper := TSmallIntHelper}{$define TNumber := SmallInt}{$I sysutils/integer_helper.inc}
{$define TNumberHelper := TCardinalHelper}{$define TNumber := Cardinal}{$I sysutils/integer_helper.inc}
{$define TNumberHelper := TIntegerHelper}{$define TNumber := LongInt}{$I sysutils/integer_helper.inc}
{$define TNumberHelper := TQWordHelper}{$define TNumber := QWord}{$I sysutils/integer_helper.inc}
{$define TNumberHelper := TInt64Helper}{$define TNumber := Int64}{$I sysutils/integer_helper.inc}
{$define TNumberHelper := TSingleHelper}{$define TNumber := Single}
{$define LargestNumber := 3.4028234663852886e38}{$define LeastNumber := 1.4012984643248171e-45}
{$I sysutils/real_helper.inc}
{$define TNumberHelper := TDoubleHelper}{$define TNumber := Double}
{$define LargestNumber := 1.7976931348623157e308}{$define LeastNumber := 4.9406564584124654e-324}
{$I sysutils/real_helper.inc}
{$macro off}
{$define HELPER_BODIES}
