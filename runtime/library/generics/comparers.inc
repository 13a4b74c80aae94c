{ The default order, equality and hash of each kind of type, and the comparers. }

function CompareSpans(const Left, Right: TSpan): Integer;
var
  Order: SizeInt;
begin
  Order := CompareByte(Left.Chars^, Right.Chars^, IfThen<SizeInt>(Left.Count < Right.Count, Left.Count, Right.Count));
  if Order = 0 then
    Order := Left.Count - Right.Count;
  Result := Ord(Order > 0) - Ord(Order < 0);
end;

class function TNatural<T>.IsText: Boolean;
begin
  Result := GetTypeKind(T) in [tkSString, tkAString, tkUString, tkWString];
end;

class function TNatural<T>.IsReal: Boolean;
begin
  Result := (GetTypeKind(T) = tkFloat) and (TypeInfo(T) <> TypeInfo(Currency)) and (TypeInfo(T) <> TypeInfo(Comp));
end;

class function TNatural<T>.IsOrdinal: Boolean;
begin
  Result := not IsReal and (GetTypeKind(T) in [tkInteger, tkInt64, tkQWord, tkChar, tkWChar, tkUChar, tkBool,
    tkEnumeration, tkFloat, tkPointer, tkClass, tkClassRef, tkInterface]);
end;

{ A number whose order, as an Int64, is that of the value. }
class function TNatural<T>.Ordinal(constref Value: T): Int64;
begin
  case SizeOf(T) of
    1: Result := PByte(@Value)^;
    2: Result := PWord(@Value)^;
    4: Result := PLongWord(@Value)^;
  else
    Result := PInt64(@Value)^;
  end;
  if GetTypeKind(T) = tkQWord then
    Result := Result xor Low(Int64)
  else if (GetTypeKind(T) in [tkInteger, tkEnumeration]) and (PTypeDescription(TypeInfo(T)).MinValue < 0) then
    Result := SarInt64(Result shl (64 - 8 * SizeOf(T)), 64 - 8 * SizeOf(T));
end;

class function TNatural<T>.Number(constref Value: T): Double;
begin
  if SizeOf(T) = SizeOf(Single) then
    Result := PSingle(@Value)^
  else
    Result := PDouble(@Value)^;
end;

{ The characters of a string, the elements of a dynamic array, or the bytes of any other value. }
class function TNatural<T>.Text(constref Value: T): TSpan;
begin
  Result.Chars := PChar(@Value);
  Result.Count := SizeOf(T);
  if GetTypeKind(T) = tkSString then
  begin
    Result.Count := Ord(Result.Chars^);
    Inc(Result.Chars);
  end
  else if IsText then
  begin
    Result.Chars := PPChar(@Value)^;
    Result.Count := Length(PAnsiString(@Value)^) * (1 + Ord(GetTypeKind(T) <> tkAString));
  end
  else if GetTypeKind(T) = tkDynArray then
  begin
    Result.Chars := PPChar(@Value)^;
    Result.Count := Length(TBytes(Result.Chars)) * PTypeDescription(TypeInfo(T)).ElementSize;
  end;
end;

class function TNatural<T>.Compare(constref Left, Right: T): Integer;
begin
  if IsOrdinal then
    Result := Ord(Ordinal(Left) > Ordinal(Right)) - Ord(Ordinal(Left) < Ordinal(Right))
  else if IsReal then
    Result := Ord(Number(Left) > Number(Right)) - Ord(Number(Left) < Number(Right))
  else if GetTypeKind(T) in [tkUString, tkWString] then
    Result := Ord(PUnicodeString(@Left)^ > PUnicodeString(@Right)^) -
      Ord(PUnicodeString(@Left)^ < PUnicodeString(@Right)^)
  else if (GetTypeKind(T) = tkDynArray) and (Text(Left).Count <> Text(Right).Count) then
    Result := 2 * Ord(Text(Left).Count > Text(Right).Count) - 1
  else
    Result := CompareSpans(Text(Left), Text(Right));
end;

class function TNatural<T>.Equals(constref Left, Right: T): Boolean;
begin
  if (GetTypeKind(T) = tkClass) and (PPointer(@Left)^ <> nil) then
    Result := TObject(PPointer(@Left)^).Equals(TObject(PPointer(@Right)^))
  else if IsOrdinal then
    Result := Ordinal(Left) = Ordinal(Right)
  else if GetTypeKind(T) = tkAString then
    Result := PAnsiString(@Left)^ = PAnsiString(@Right)^
  else
    Result := Compare(Left, Right) = 0;
end;

class function TNatural<T>.GetHashCode(constref Value: T): UInt32;
var
  Normal: Double;
begin
  if (GetTypeKind(T) = tkClass) and (PPointer(@Value)^ <> nil) then
    Result := HashOrdinal(TObject(PPointer(@Value)^).GetHashCode, SizeOf(T))
  else if GetTypeKind(T) = tkQWord then
    Result := HashOrdinal(PQWord(@Value)^, SizeOf(T))
  else if IsOrdinal then
    Result := HashOrdinal(Ordinal(Value), SizeOf(T))
  else if IsReal then
  begin
    { Zero has two signs. }
    Normal := IfThen<Double>(Number(Value) = 0, 0, Number(Value));
    Result := HashOrdinal(PQWord(@Normal)^, SizeOf(Normal));
  end
  else
    Result := HashBytes(PByte(Text(Value).Chars), Text(Value).Count);
end;

class function TComparer<T>.Default: IComparer<T>;
begin
  Result := TDelegatedComparer<T>.Create(nil, nil);
end;

class function TComparer<T>.Construct(const Comparison: TComparisonFunc<T>): IComparer<T>;
begin
  Result := TDelegatedComparer<T>.Create(Comparison, nil);
end;

class function TComparer<T>.Construct(const Comparison: TOnComparison<T>): IComparer<T>;
begin
  Result := TDelegatedComparer<T>.Create(nil, Comparison);
end;

class function TEqualityComparer<T>.Default: IEqualityComparer<T>;
begin
  Result := TDelegatedEqualityComparer<T>.Create(nil, nil, nil, nil);
end;

class function TEqualityComparer<T>.Construct(const Equality: TEqualityComparisonFunc<T>;
  const Hasher: THasherFunc<T>): IEqualityComparer<T>;
begin
  Result := TDelegatedEqualityComparer<T>.Create(Equality, Hasher, nil, nil);
end;

class function TEqualityComparer<T>.Construct(const Equality: TOnEqualityComparison<T>;
  const Hasher: TOnHasher<T>): IEqualityComparer<T>;
begin
  Result := TDelegatedEqualityComparer<T>.Create(nil, nil, Equality, Hasher);
end;

constructor TDelegatedComparer<T>.Create(AFunction: TComparisonFunc<T>; AMethod: TOnComparison<T>);
begin
  FFunction := AFunction;
  FMethod := AMethod;
end;

function TDelegatedComparer<T>.Compare(constref Left, Right: T): Integer;
begin
  if Assigned(FFunction) then
    Result := FFunction(Left, Right)
  else if Assigned(FMethod) then
    Result := FMethod(Left, Right)
  else
    Result := TNatural<T>.Compare(Left, Right);
end;

constructor TDelegatedEqualityComparer<T>.Create(Equality: TEqualityComparisonFunc<T>; Hasher: THasherFunc<T>;
  OnEquality: TOnEqualityComparison<T>; OnHasher: TOnHasher<T>);
begin
  FEquality := Equality;
  FHasher := Hasher;
  FOnEquality := OnEquality;
  FOnHasher := OnHasher;
end;

function TDelegatedEqualityComparer<T>.Equals(constref Left, Right: T): Boolean;
begin
  if Assigned(FEquality) then
    Result := FEquality(Left, Right)
  else if Assigned(FOnEquality) then
    Result := FOnEquality(Left, Right)
  else
    Result := TNatural<T>.Equals(Left, Right);
end;

function TDelegatedEqualityComparer<T>.GetHashCode(constref Value: T): UInt32;
begin
  if Assigned(FHasher) then
    Result := FHasher(Value)
  else if Assigned(FOnHasher) then
    Result := FOnHasher(Value)
  else
    Result := TNatural<T>.GetHashCode(Value);
end;

var
  SharedComparers: array[Boolean] of TStringComparer;

{ It keeps a reference to itself, and so lasts as long as the program. }
function SharedComparer(IgnoresCase: Boolean): TStringComparer;
begin
  if SharedComparers[IgnoresCase] = nil then
  begin
    SharedComparers[IgnoresCase] := TStringComparer.Create;
    SharedComparers[IgnoresCase].FIgnoresCase := IgnoresCase;
    SharedComparers[IgnoresCase]._AddRef;
  end;
  Result := SharedComparers[IgnoresCase];
end;

class function TStringComparer.Ordinal: TStringComparer;
begin
  Result := SharedComparer(False);
end;

class function TIStringComparer.Ordinal: TStringComparer;
begin
  Result := SharedComparer(True);
end;

function TStringComparer.Folded(const Value: string): string;
begin
  Result := Value;
  if FIgnoresCase then
    Result := LowerCase(Value);
end;

function TStringComparer.Compare(constref Left, Right: string): Integer;
begin
  Result := string.Compare(Left, Right, FIgnoresCase);
end;

function TStringComparer.Equals(constref Left, Right: string): Boolean;
begin
  Result := Compare(Left, Right) = 0;
end;

function TStringComparer.GetHashCode(constref Value: string): UInt32;
begin
  Result := TNatural<string>.GetHashCode(Folded(Value));
end;
